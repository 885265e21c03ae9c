/**
 * The embedded Aeron driver. All that leans on the driver's classes, which Aeron may change in any release, is here.
 */
@NullMarked
package dev.lightcone.net.internal.port.driver;

import org.jspecify.annotations.NullMarked;
