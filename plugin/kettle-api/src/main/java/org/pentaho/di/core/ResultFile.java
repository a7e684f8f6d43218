package org.pentaho.di.core;

import org.apache.commons.vfs2.FileObject;

public class ResultFile {
  public static final int FILE_TYPE_GENERAL = 0;

  public static final int FILE_TYPE_LOG = 1;

  public ResultFile(int type, FileObject file, String job, String entry) {}
}
