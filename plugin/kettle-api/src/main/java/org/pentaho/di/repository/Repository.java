package org.pentaho.di.repository;

import org.pentaho.di.core.exception.KettleException;

public interface Repository {
  String getJobEntryAttributeString(ObjectId entry, String code) throws KettleException;

  String getJobEntryAttributeString(ObjectId entry, int index, String code) throws KettleException;

  boolean getJobEntryAttributeBoolean(ObjectId entry, String code, boolean absent)
      throws KettleException;

  int countNrJobEntryAttributes(ObjectId entry, String code) throws KettleException;

  void saveJobEntryAttribute(ObjectId job, ObjectId entry, String code, String value)
      throws KettleException;

  void saveJobEntryAttribute(ObjectId job, ObjectId entry, int index, String code, String value)
      throws KettleException;

  void saveJobEntryAttribute(ObjectId job, ObjectId entry, String code, boolean value)
      throws KettleException;
}
