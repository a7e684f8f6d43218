package org.kettlepig.kettle;

import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.stored.Attributes;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.repository.ObjectId;
import org.pentaho.di.repository.Repository;

/** An entry's attributes in a Kettle repository. Only saving needs the job's id. */
final class RepositoryAttributes implements Attributes<KettleException> {
  private final Repository repository;
  private final @Nullable ObjectId job;
  private final ObjectId entry;

  RepositoryAttributes(Repository repository, @Nullable ObjectId job, ObjectId entry) {
    this.repository = repository;
    this.job = job;
    this.entry = entry;
  }

  @Override
  public @Nullable String text(String code) throws KettleException {
    return repository.getJobEntryAttributeString(entry, code);
  }

  @Override
  public @Nullable String text(String code, int index) throws KettleException {
    return repository.getJobEntryAttributeString(entry, index, code);
  }

  @Override
  public boolean flag(String code, boolean absent) throws KettleException {
    return repository.getJobEntryAttributeBoolean(entry, code, absent);
  }

  @Override
  public int count(String code) throws KettleException {
    return repository.countNrJobEntryAttributes(entry, code);
  }

  @Override
  public void save(String code, String text) throws KettleException {
    repository.saveJobEntryAttribute(job, entry, code, text);
  }

  @Override
  public void save(String code, int index, String text) throws KettleException {
    repository.saveJobEntryAttribute(job, entry, index, code, text);
  }

  @Override
  public void save(String code, boolean flag) throws KettleException {
    repository.saveJobEntryAttribute(job, entry, code, flag);
  }
}
