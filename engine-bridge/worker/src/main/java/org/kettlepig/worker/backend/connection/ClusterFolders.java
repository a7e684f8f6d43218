package org.kettlepig.worker.backend.connection;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.pig.PigConfiguration;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.runtime.journal.JournalEntry;

/** Chooses writable folders on the cluster for a run's temporary files. */
public final class ClusterFolders {
  private static final Messages MESSAGES = Messages.of(ClusterFolders.class);

  private final Configuration conf;
  private final String user;
  private final FileSystem files;

  public ClusterFolders(Configuration conf) throws IOException {
    this.conf = conf;
    this.user = UserGroupInformation.getCurrentUser().getShortUserName();
    this.files = FileSystem.get(conf);
  }

  /**
   * Makes the run's private folder, which the journal removes again.
   *
   * @throws Failure if the user may write nowhere
   */
  public Path makeScratch(String run, Journal journal) throws IOException {
    String chosen = conf.get(PigConfiguration.PIG_TEMP_DIR);
    List<Path> places =
        chosen == null
            ? List.of(new Path("/tmp"), files.getHomeDirectory())
            : List.of(new Path(chosen));
    for (Path place : places) {
      Path scratch = place.getFileSystem(conf).makeQualified(new Path(place, "kettle-pig-" + run));
      if (canWrite(scratch)) {
        requireOutOfSafeMode();
        journal.record(new Scratch(scratch.toString()), conf);
        makePrivate(scratch);
        return scratch;
      }
    }
    throw new Failure(
        Diagnosis.of(MESSAGES.get("scratch.denied", user, places))
            .withFix(MESSAGES.get("scratch.denied.fix", files.getHomeDirectory(), user)));
  }

  /** The folder in which the cluster expects this user's jobs. */
  public Path staging() {
    return new Path(stagingRoot(), user + "/.staging");
  }

  public boolean canStage() throws IOException {
    return canWrite(staging());
  }

  /** Points Pig and MapReduce at folders that this user may write. */
  public void configure(Path scratch, Journal journal) throws IOException {
    if (!canStage()) {
      // The folder that the history server reads is derived from the staging folder, and must not
      // move with it.
      Path historyFolder = new Path(stagingRoot(), "history/done_intermediate");
      if (canWrite(new Path(historyFolder, user))) {
        conf.setIfUnset(JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR, historyFolder.toString());
      }
      conf.set(MRJobConfig.MR_AM_STAGING_DIR, new Path(scratch, "staging").toString());
    }
    if (conf.getBoolean(PigConfiguration.PIG_USER_CACHE_ENABLED, true)
        && conf.get(PigConfiguration.PIG_USER_CACHE_LOCATION) == null) {
      cacheJars(scratch, journal);
    }
    conf.set(PigConfiguration.PIG_TEMP_DIR, scratch.toString());
  }

  /**
   * Pig caches jars by checksum. The folder must belong to this user, since anyone who can write to
   * it could replace our code.
   */
  private void cacheJars(Path scratch, Journal journal) throws IOException {
    Path cache = new Path(files.getHomeDirectory(), ".kettle-pig");
    if (!canWrite(cache)) {
      cache = new Path(scratch.getParent(), "kettle-pig-jars-" + user);
    }
    if (!cache.getFileSystem(conf).getUri().equals(files.getUri()) || !canWrite(cache)) {
      conf.setBoolean(PigConfiguration.PIG_USER_CACHE_ENABLED, false);
      return;
    }
    if (!files.exists(cache)) {
      makePrivate(cache);
    }
    boolean own = files.getFileStatus(cache).getOwner().equals(user);
    conf.setBoolean(PigConfiguration.PIG_USER_CACHE_ENABLED, own);
    if (own) {
      JarCache jars = new JarCache(files, files.makeQualified(cache), Instant.now());
      Path marker = jars.markOf(scratch.getName());
      journal.record(new Scratch(marker.toString()), conf);
      makePrivate(marker);
      jars.removeUnused();
      conf.set(PigConfiguration.PIG_USER_CACHE_LOCATION, jars.folder().toUri().getPath());
    }
  }

  private void requireOutOfSafeMode() throws IOException {
    if (files instanceof DistributedFileSystem && ((DistributedFileSystem) files).isInSafeMode()) {
      throw new Failure(Diagnosis.of(MESSAGES, "safeMode", files.getUri()).asTransient());
    }
  }

  private void makePrivate(Path folder) throws IOException {
    folder.getFileSystem(conf).mkdirs(folder, new FsPermission((short) 0700));
  }

  private Path stagingRoot() {
    return new Path(conf.get(MRJobConfig.MR_AM_STAGING_DIR, MRJobConfig.DEFAULT_MR_AM_STAGING_DIR));
  }

  /** Whether the folder, or the nearest one above it that exists, takes new entries. */
  private boolean canWrite(Path folder) throws IOException {
    FileSystem system = folder.getFileSystem(conf);
    if (!(system instanceof DistributedFileSystem)) {
      // The permissions that object stores report are not real.
      return true;
    }
    try {
      system.access(folder, FsAction.WRITE_EXECUTE);
      return true;
    } catch (AccessControlException denied) {
      return false;
    } catch (FileNotFoundException missing) {
      return canWrite(folder.getParent());
    }
  }

  private static final class Scratch implements JournalEntry {
    private static final long serialVersionUID = 1;

    private final String location;

    Scratch(String location) {
      this.location = location;
    }

    @Override
    public void clear(Configuration configuration) throws IOException {
      Path folder = new Path(location);
      folder.getFileSystem(configuration).delete(folder, true);
    }

    @Override
    public String toString() {
      return location;
    }
  }
}
