package dev.abovo.runner.page;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Places boxes and the arrows between them, with the Eclipse Layout Kernel. */
final class Arrangement {
    static final int LINE_HEIGHT = 14;

    /** What fits a page with its text scaled down only a little. */
    private static final double PAGE_WIDTH = 1750;

    /** The width of a character, as an upper bound. The browser's font is not known. */
    private static final double SMALL_CHARACTER = 6.6;

    static {
        LayoutMetaDataService.getInstance();
    }

    record Box(String id, double width, double height) {}

    record Arrow(String from, String to, List<String> caption) {}

    private final ElkNode root = ElkGraphUtil.createGraph();
    private final Map<String, ElkNode> boxes = new HashMap<>();
    private final List<ElkEdge> arrows = new ArrayList<>();

    private Arrangement(List<Box> given, List<Arrow> between, Direction direction) {
        root.setProperty(LayeredOptions.DIRECTION, direction);
        root.setProperty(LayeredOptions.PADDING, new ElkPadding(14));
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 24.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 10.0);
        root.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
        for (Box box : given) {
            ElkNode node = ElkGraphUtil.createNode(root);
            node.setDimensions(box.width(), box.height());
            boxes.put(box.id(), node);
        }
        for (Arrow arrow : between) {
            ElkEdge edge = ElkGraphUtil.createSimpleEdge(box(arrow.from()), box(arrow.to()));
            ElkLabel label = ElkGraphUtil.createLabel("caption", edge);
            label.setDimensions(
                    8 + width(arrow.caption()),
                    LINE_HEIGHT * Math.max(1, arrow.caption().size()));
            arrows.add(edge);
        }
        new LayeredLayoutProvider().layout(root, new BasicProgressMonitor());
    }

    /** From left to right; but where that is too wide for a page, downwards if that is narrower. */
    static Arrangement of(List<Box> boxes, List<Arrow> arrows) {
        Arrangement across = new Arrangement(boxes, arrows, Direction.RIGHT);
        if (across.root.getWidth() <= PAGE_WIDTH) return across;
        Arrangement down = new Arrangement(boxes, arrows, Direction.DOWN);
        return down.root.getWidth() < across.root.getWidth() ? down : across;
    }

    /** The width of some lines of small text. */
    static double width(List<String> lines) {
        return SMALL_CHARACTER * lines.stream().mapToInt(String::length).max().orElse(0);
    }

    ElkNode whole() {
        return root;
    }

    ElkNode box(String id) {
        return requireNonNull(boxes.get(id));
    }

    ElkEdge arrow(int index) {
        return arrows.get(index);
    }
}
