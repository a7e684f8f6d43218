package org.kettlepig.settings.stored;

/** How a host writes passwords into its files. Secret rows are saved the same way. */
public interface PasswordCodec {
  String encode(String plain);

  /** Returns a value that was never encoded as it is. */
  String decode(String saved);
}
