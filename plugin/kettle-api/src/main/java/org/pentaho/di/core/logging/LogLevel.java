package org.pentaho.di.core.logging;

public enum LogLevel {
  ;

  public native int getLevel();
}
