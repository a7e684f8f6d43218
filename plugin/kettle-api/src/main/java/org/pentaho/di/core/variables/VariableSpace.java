package org.pentaho.di.core.variables;

public interface VariableSpace {
  String environmentSubstitute(String text);

  String getVariable(String name);

  void setVariable(String name, String value);

  String[] listVariables();
}
