/** Hosting, joining and relaying matches over UDP. Start at {@link dev.lightcone.net.Lightcone}. */
@NullMarked
package dev.lightcone.net;

import org.jspecify.annotations.NullMarked;
