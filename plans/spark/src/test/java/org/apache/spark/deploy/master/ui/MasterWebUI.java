package org.apache.spark.deploy.master.ui;

import org.apache.spark.deploy.master.Master;
import org.sparkproject.jetty.ee10.servlet.ServletContextHandler;

/** Stands before Spark's class of this name, so that the tests' master serves no web page. Spark has no switch for that. */
public class MasterWebUI {
    public MasterWebUI(Master master, int port) {}

    public void bind() {}

    public void stop() {}

    public void addProxy() {}

    public int boundPort() {
        return 0;
    }

    public void attachHandler(ServletContextHandler handler) {}

    public String webUrl() {
        return "";
    }
}
