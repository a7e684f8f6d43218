package org.pentaho.di.job.entry;

import org.pentaho.metastore.api.IMetaStore;

public interface JobEntryDialogInterface {
  JobEntryInterface open();

  void setMetaStore(IMetaStore metaStore);
}
