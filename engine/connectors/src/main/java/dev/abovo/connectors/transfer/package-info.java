/** Files on FTP, FTPS and SFTP servers. */
@NullMarked
package dev.abovo.connectors.transfer;

import org.jspecify.annotations.NullMarked;
