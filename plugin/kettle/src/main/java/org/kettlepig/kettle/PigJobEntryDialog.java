package org.kettlepig.kettle;

import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.Settings;
import org.kettlepig.ui.PigDialog;
import org.kettlepig.ui.toolkit.Toolkit;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entry.JobEntryDialogInterface;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.ui.job.entry.JobEntryDialog;

/** The dialog as Spoon expects it. Spoon hands over the live entry, so only OK writes to it. */
public final class PigJobEntryDialog extends JobEntryDialog implements JobEntryDialogInterface {
  private final PigJobEntry entry;
  private final JobMeta job;

  public PigJobEntryDialog(
      Shell parent, JobEntryInterface entry, Repository repository, JobMeta job) {
    super(parent, entry, repository, job);
    this.entry = (PigJobEntry) entry;
    this.job = job;
  }

  @Override
  public @Nullable JobEntryInterface open() {
    Toolkit toolkit = new SpoonToolkit(entry.host(job, getMetaStore()), job, getMetaStore());
    PigDialog dialog = new PigDialog(getParent(), toolkit, entry.getName(), entry.getSettings());
    dialog.open(this::change);
    return dialog.awaitOk() ? entry : null;
  }

  private void change(String name, Settings settings) {
    entry.setName(name);
    entry.setSettings(settings);
    entry.setChanged();
  }
}
