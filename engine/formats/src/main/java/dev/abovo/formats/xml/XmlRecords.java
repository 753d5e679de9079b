package dev.abovo.formats.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.abovo.formats.tree.MixedText;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The records of one document, as trees. Attributes and child elements are both members, and other text is {@code text}. */
public final class XmlRecords {
    private static final XMLInputFactory FACTORY = new WstxInputFactory();

    static {
        FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        FACTORY.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, 64);
        FACTORY.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Text.MAX_LENGTH / 4);
    }

    private final InputStream bytes;
    private final RecordPath path;
    private final List<String> open = new ArrayList<>();
    private @Nullable XMLStreamReader reader;
    private boolean found;
    private boolean passedOver;

    public XmlRecords(InputStream bytes, RecordPath path) {
        this.bytes = bytes;
        this.path = path;
    }

    /** The characters read so far. */
    long position() {
        return reader instanceof org.codehaus.stax2.XMLStreamReader2 woodstox
                ? woodstox.getLocationInfo().getStartingCharOffset()
                : 0;
    }

    /** The next record, or null at the end. */
    public @Nullable Map<?, ?> next() throws IOException {
        try {
            if (reader == null) reader = FACTORY.createXMLStreamReader(bytes);
            while (reader.hasNext()) {
                int event = reader.next();
                if (event == XMLStreamConstants.END_ELEMENT) open.removeLast();
                if (event != XMLStreamConstants.START_ELEMENT) continue;
                open.add(reader.getLocalName());
                if (path.matches(open)) return record(reader, open.removeLast());
                passedOver |= open.size() > 1
                        && !path.steps().subList(0, path.steps().size() - 1).contains(open.getLast());
            }
        } catch (XMLStreamException | WstxLazyException e) {
            throw new IOException(
                    "it is not well-formed XML: "
                            + String.valueOf(e.getMessage())
                                    .replaceAll(
                                            "\\s*at \\[row,col .*?\\]: \\[(\\d+),(\\d+)\\]", " at line $1, column $2")
                                    .replace('\n', ' '),
                    e);
        }
        if (!found && passedOver) throw new IOException("none of its elements is " + path + "; correct 'record-path'");
        return null;
    }

    private Map<?, ?> record(XMLStreamReader in, String name) throws XMLStreamException {
        found = true;
        Object tree = element(in);
        return tree instanceof Map<?, ?> members
                ? members
                : tree == null || tree.toString().isBlank() ? Map.of() : Map.of(name, tree);
    }

    private static @Nullable Object element(XMLStreamReader in) throws XMLStreamException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        Map<String, List<@Nullable Object>> repeats = new HashMap<>();
        boolean nil = false;
        for (int i = 0; i < in.getAttributeCount(); i++) {
            if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(in.getAttributeNamespace(i))) {
                add(members, repeats, in.getAttributeLocalName(i), in.getAttributeValue(i));
            } else if (in.getAttributeLocalName(i).equals("nil")) {
                nil = in.getAttributeValue(i).matches("true|1");
            }
        }
        StringBuilder text = new StringBuilder();
        boolean hasChildren = false;
        for (int event; (event = in.next()) != XMLStreamConstants.END_ELEMENT; ) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                hasChildren = true;
                add(members, repeats, in.getLocalName(), element(in));
            } else if (event == XMLStreamConstants.CHARACTERS
                    || event == XMLStreamConstants.CDATA
                    || event == XMLStreamConstants.SPACE) {
                text.append(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        if (members.isEmpty()) return nil ? null : text.toString();
        if (!text.toString().isBlank())
            add(members, repeats, "text", hasChildren ? new MixedText(text.toString()) : text.toString());
        return members;
    }

    /** A nil element is a list of one NULL only once it repeats. */
    private static void add(
            Map<String, @Nullable Object> members,
            Map<String, List<@Nullable Object>> repeats,
            String name,
            @Nullable Object tree) {
        if (!members.containsKey(name)) {
            members.put(name, tree);
            return;
        }
        List<@Nullable Object> items = repeats.computeIfAbsent(name, _ -> new ArrayList<>());
        if (items.isEmpty()) items.add(members.put(name, items));
        items.add(tree);
    }
}
