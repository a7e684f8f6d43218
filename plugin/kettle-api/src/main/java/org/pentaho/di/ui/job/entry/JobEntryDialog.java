package org.pentaho.di.ui.job.entry;

import org.eclipse.swt.widgets.Dialog;
import org.eclipse.swt.widgets.Shell;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.repository.Repository;
import org.pentaho.metastore.api.IMetaStore;

public class JobEntryDialog extends Dialog {
  public JobEntryDialog(Shell parent, JobEntryInterface entry, Repository repository, JobMeta job) {
    super(parent);
  }

  public native IMetaStore getMetaStore();

  public native void setMetaStore(IMetaStore metaStore);
}
