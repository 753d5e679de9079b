package dev.abovo.runner.page;

import java.io.StringWriter;
import java.util.List;
import java.util.StringJoiner;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes HTML and SVG. All text and attributes are escaped; there is no way to write raw markup. */
final class Markup {
    private interface Step {
        void run() throws XMLStreamException;
    }

    private final StringWriter text = new StringWriter();
    private final XMLStreamWriter xml;

    Markup() {
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private Markup write(Step step) {
        try {
            step.run();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return this;
    }

    /** The attributes are names and values in turn. */
    Markup open(String tag, Object... attributes) {
        return write(() -> xml.writeStartElement(tag)).with(attributes);
    }

    Markup empty(String tag, Object... attributes) {
        return write(() -> xml.writeEmptyElement(tag)).with(attributes);
    }

    private Markup with(Object... attributes) {
        return write(() -> {
            for (int i = 0; i < attributes.length; i += 2) {
                Object value = attributes[i + 1];
                xml.writeAttribute(
                        attributes[i].toString(), value instanceof Double number ? number(number) : value.toString());
            }
        });
    }

    Markup text(String words) {
        return write(() -> xml.writeCharacters(words));
    }

    Markup close() {
        return write(xml::writeEndElement);
    }

    /** An element that holds only text. */
    Markup leaf(String tag, String words, Object... attributes) {
        return open(tag, attributes).text(words).close();
    }

    /** Opens a table, in a box that scrolls; {@link #closeTable} ends it. A heading after # is over numbers. */
    void openTable(List<String> headings) {
        open("div", "class", "panel").open("table").open("tr");
        for (String heading : headings) {
            boolean numeric = heading.startsWith("#");
            leaf("th", heading.substring(numeric ? 1 : 0), "class", numeric ? "number" : "");
        }
        close();
    }

    void closeTable() {
        close().close();
    }

    static String number(double value) {
        return Double.toString(Math.round(value * 10) / 10.0);
    }

    /** The data of an SVG path, or the like: commands and coordinates. */
    static String path(Object... parts) {
        StringJoiner path = new StringJoiner(" ");
        for (Object part : parts) path.add(part instanceof Double value ? number(value) : part.toString());
        return path.toString();
    }

    String document() {
        write(xml::writeEndDocument).write(xml::flush);
        return "<!DOCTYPE html>\n" + text + "\n";
    }
}
