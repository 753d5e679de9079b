package dev.abovo.memory;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Ends a job with a message for its operator: what went wrong, where, and what to do. */
public class JobFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public JobFailure(String message) {
        super(message);
    }

    /** An I/O error met while trying to {@code action}, such as "write out.dat". */
    public JobFailure(String action, IOException cause) {
        super("cannot " + action + ": " + reason(cause), cause);
    }

    public static String reason(IOException error) {
        return switch (error) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException e -> e.getFile() + " is in the way";
            case java.nio.file.DirectoryNotEmptyException _ -> "the folder is not empty";
            case NotDirectoryException e -> e.getFile() + " is not a folder";
            case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default -> String.valueOf(error.getMessage());
        };
    }
}
