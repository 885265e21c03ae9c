package dev.lightcone.benchmarks.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A line chart of up to four series, with both axes from 0. */
public final class Chart {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 340;
    private static final int LEFT = 56;
    private static final int RIGHT = 500;
    private static final int TOP = 64;
    private static final int BOTTOM = 290;

    /** Told apart also by the colour-blind. */
    private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7");

    private record Point(double x, double y) {}

    private final String title;
    private final String xLabel;
    private final String yLabel;
    private final Map<String, List<Point>> series = new LinkedHashMap<>();

    public Chart(String title, String xLabel, String yLabel) {
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    /** Adds the next point of the series with this name. */
    public void add(String name, double x, double y) {
        series.computeIfAbsent(name, unused -> new ArrayList<>()).add(new Point(x, y));
    }

    public String toSvg() {
        Axis xAxis = Axis.covering(highest(Point::x));
        Axis yAxis = Axis.covering(highest(Point::y));
        Svg svg = new Svg(WIDTH, HEIGHT, title);
        svg.heading(16, 26, title);
        svg.text(16, 48, "start", yLabel);
        svg.text((LEFT + RIGHT) / 2.0, BOTTOM + 38, "middle", xLabel);
        drawGrid(svg, xAxis, yAxis);
        int index = 0;
        for (Map.Entry<String, List<Point>> entry : series.entrySet()) {
            String colour = COLOURS.get(index);
            double[] xs = entry.getValue().stream()
                    .mapToDouble(point -> across(xAxis.share(point.x())))
                    .toArray();
            double[] ys = entry.getValue().stream()
                    .mapToDouble(point -> up(yAxis.share(point.y())))
                    .toArray();
            svg.curve(xs, ys, colour);
            // Later series tend to lie higher, so the legend is stacked upward.
            double legendY = TOP + 22.0 * (series.size() - ++index);
            svg.dot(RIGHT + 22, legendY, colour);
            svg.text(RIGHT + 32, legendY + 4, "start", entry.getKey());
        }
        return svg.finish();
    }

    private static void drawGrid(Svg svg, Axis xAxis, Axis yAxis) {
        for (int mark = 0; mark <= yAxis.steps(); mark++) {
            double y = up((double) mark / yAxis.steps());
            svg.rule(LEFT, RIGHT, y);
            svg.text(LEFT - 8, y + 4, "end", yAxis.label(mark));
        }
        for (int mark = 0; mark <= xAxis.steps(); mark++) {
            svg.text(across((double) mark / xAxis.steps()), BOTTOM + 18, "middle", xAxis.label(mark));
        }
    }

    private double highest(ToDoubleFunction<Point> coordinate) {
        return series.values().stream()
                .flatMap(List::stream)
                .mapToDouble(coordinate)
                .max()
                .orElse(0);
    }

    private static double across(double share) {
        return LEFT + share * (RIGHT - LEFT);
    }

    private static double up(double share) {
        return BOTTOM - share * (BOTTOM - TOP);
    }
}
