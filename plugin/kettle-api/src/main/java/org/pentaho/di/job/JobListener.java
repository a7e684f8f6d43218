package org.pentaho.di.job;

import org.pentaho.di.core.exception.KettleException;

public interface JobListener {
  void jobStarted(Job job) throws KettleException;

  void jobFinished(Job job) throws KettleException;
}
