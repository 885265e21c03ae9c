package dev.lightcone.benchmarks.chart;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The few shapes that a chart is made of. The white ground keeps it legible on a dark page. */
final class Svg {
    private final StringBuilder xml = new StringBuilder();

    Svg(int width, int height, String title) {
        line("<svg xmlns='http://www.w3.org/2000/svg' width='" + width + "' height='" + height + "' viewBox='0 0 "
                + width + " " + height + "' font-family='sans-serif' font-size='13' fill='#333' stroke='none'>");
        line("<title>" + escape(title) + "</title>");
        line("<rect width='" + width + "' height='" + height + "' fill='white'/>");
    }

    void heading(double x, double y, String text) {
        line("<text " + at("x", x, "y", y) + " font-size='15' font-weight='bold'>" + escape(text) + "</text>");
    }

    void text(double x, double y, String anchor, String text) {
        line("<text " + at("x", x, "y", y) + " text-anchor='" + anchor + "'>" + escape(text) + "</text>");
    }

    void rule(double fromX, double toX, double y) {
        line("<line " + at("x1", fromX, "y1", y) + " " + at("x2", toX, "y2", y) + " stroke='#ddd'/>");
    }

    void curve(double[] xs, double[] ys, String colour) {
        String points = IntStream.range(0, xs.length)
                .mapToObj(i -> number(xs[i]) + "," + number(ys[i]))
                .collect(Collectors.joining(" "));
        line("<polyline points='" + points + "' fill='none' stroke='" + colour + "' stroke-width='2'/>");
        for (int i = 0; i < xs.length; i++) {
            dot(xs[i], ys[i], colour);
        }
    }

    void dot(double x, double y, String colour) {
        line("<circle " + at("cx", x, "cy", y) + " r='3.5' fill='" + colour + "'/>");
    }

    String finish() {
        return xml + "</svg>\n";
    }

    private void line(String element) {
        xml.append(element).append('\n');
    }

    private static String at(String xName, double x, String yName, double y) {
        return xName + "='" + number(x) + "' " + yName + "='" + number(y) + "'";
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
