package org.pentaho.di.job;

import java.util.List;
import java.util.Map;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.variables.VariableSpace;

public abstract class Job implements VariableSpace {
  public native String getJobname();

  public native JobMeta getJobMeta();

  public native Job getParentJob();

  public native Result getResult();

  public native boolean isStopped();

  public native boolean isFinished();

  public native void setFinished(boolean finished);

  public native Map<String, Object> getExtensionDataMap();

  public native List<JobListener> getJobListeners();

  public native void addJobListener(JobListener listener);

  public native void removeJobListener(JobListener listener);
}
