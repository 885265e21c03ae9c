/** Draws the scenarios' figures as SVG. */
@NullMarked
package dev.lightcone.benchmarks.chart;

import org.jspecify.annotations.NullMarked;
