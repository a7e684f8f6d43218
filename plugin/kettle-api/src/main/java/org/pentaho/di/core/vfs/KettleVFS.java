package org.pentaho.di.core.vfs;

import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileSystemManager;
import org.pentaho.di.core.exception.KettleFileException;
import org.pentaho.di.core.variables.VariableSpace;

public class KettleVFS {
  public static native KettleVFS getInstance();

  public native FileSystemManager getFileSystemManager();

  public static native FileObject getFileObject(String location, VariableSpace variables)
      throws KettleFileException;
}
