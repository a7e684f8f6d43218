package org.pentaho.di.core.encryption;

public class Encr {
  public static native String encryptPasswordIfNotUsingVariables(String password);

  public static native String decryptPasswordOptionallyEncrypted(String password);
}
