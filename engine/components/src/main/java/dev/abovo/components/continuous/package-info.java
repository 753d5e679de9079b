/** Queues, landing zones and micrographs: the components of jobs that run all day. */
@NullMarked
package dev.abovo.components.continuous;

import org.jspecify.annotations.NullMarked;
