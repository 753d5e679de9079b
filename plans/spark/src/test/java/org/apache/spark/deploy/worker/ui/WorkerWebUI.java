package org.apache.spark.deploy.worker.ui;

import java.io.File;
import org.apache.spark.deploy.worker.Worker;
import org.sparkproject.jetty.ee10.servlet.ServletContextHandler;

/** Stands before Spark's class of this name, so that the tests' workers serve no web page. Spark has no switch for that. */
public class WorkerWebUI {
    public WorkerWebUI(Worker worker, File folder, int port) {}

    public void bind() {}

    public void stop() {}

    public void attachHandler(ServletContextHandler handler) {}

    public int boundPort() {
        return 0;
    }

    public String scheme() {
        return "http://";
    }
}
