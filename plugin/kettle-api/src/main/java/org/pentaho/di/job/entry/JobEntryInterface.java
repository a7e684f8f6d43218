package org.pentaho.di.job.entry;

import org.pentaho.di.core.Result;
import org.pentaho.di.core.exception.KettleException;

public interface JobEntryInterface {
  Result execute(Result previous, int number) throws KettleException;
}
