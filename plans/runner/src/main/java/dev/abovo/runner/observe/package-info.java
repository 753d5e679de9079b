/** What a run tells schedulers and engineers on request. None of it is loaded otherwise. */
@NullMarked
package dev.abovo.runner.observe;

import org.jspecify.annotations.NullMarked;
