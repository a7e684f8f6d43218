package org.pentaho.di.core.logging;

public interface LogChannelInterface {
  LogLevel getLogLevel();

  void logError(String line);

  void logMinimal(String line);

  void logBasic(String line);

  void logDetailed(String line);

  void logDebug(String line);
}
