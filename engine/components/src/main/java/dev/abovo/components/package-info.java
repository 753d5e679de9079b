/** What a component is, and what it is given: its settings, its keys, and help with rules and rejects. */
@NullMarked
package dev.abovo.components;

import org.jspecify.annotations.NullMarked;
