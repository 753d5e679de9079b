package dev.abovo.runner;

import java.io.PrintStream;

/** Results go to {@code out}; progress, summaries and errors go to {@code err}. */
record Console(PrintStream out, PrintStream err) {}
