package dev.lightcone.benchmarks.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class ChartTest {
    @ParameterizedTest
    @CsvSource({"0, 0.001", "0.028, 0.03", "20, 20", "20.1, 25", "64, 70", "300, 300"})
    void anAxisEndsOnTheNextRoundNumber(double highest, String lastLabel) {
        Axis axis = Axis.covering(highest);

        assertThat(axis.label(axis.steps())).isEqualTo(lastLabel);
    }

    @Test
    void aSeriesRunsFromCornerToCornerOfAWellFormedPicture() throws Exception {
        Chart chart = new Chart("delay < loss & jitter", "x", "y");
        chart.add("rising", 0, 0);
        chart.add("rising", 300, 20);

        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(chart.toSvg().getBytes(UTF_8)));

        assertThat(svg.getElementsByTagName("title").item(0).getTextContent()).isEqualTo("delay < loss & jitter");
        assertThat(((Element) svg.getElementsByTagName("polyline").item(0)).getAttribute("points"))
                .isEqualTo("56.0,290.0 500.0,64.0");
    }
}
