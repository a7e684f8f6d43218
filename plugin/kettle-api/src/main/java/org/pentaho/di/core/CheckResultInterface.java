package org.pentaho.di.core;

public interface CheckResultInterface {
  int TYPE_RESULT_OK = 1;

  int TYPE_RESULT_COMMENT = 2;

  int TYPE_RESULT_WARNING = 3;

  int TYPE_RESULT_ERROR = 4;
}
