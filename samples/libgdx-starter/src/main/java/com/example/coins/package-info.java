/** A two-player race for coins: Lightcone in a libGDX application. */
@NullMarked
package com.example.coins;

import org.jspecify.annotations.NullMarked;
