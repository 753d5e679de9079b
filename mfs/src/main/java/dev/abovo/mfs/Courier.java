package dev.abovo.mfs;

import java.util.List;

/** Takes partitions to the hosts on whose own disks they belong. */
public interface Courier {
    /** How the path of each parcel's source must start. The courier removes those files. */
    String parcelPrefix();

    /** Has each parcel {@link Parcel#store}d on its host, or throws {@link JobFailure}. */
    void deliver(String multifile, List<Parcel> parcels);
}
