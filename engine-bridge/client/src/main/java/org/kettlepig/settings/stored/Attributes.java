package org.kettlepig.settings.stored;

import org.jspecify.annotations.Nullable;

/**
 * One entry's attributes in a repository. Pentaho's own repository keeps flags apart from text, and
 * an indexed attribute apart from a plain one, so neither may stand in for the other.
 *
 * @param <E> what the repository throws
 */
public interface Attributes<E extends Exception> {
  /** Null where the attribute is missing, and in some databases where it is empty. */
  @Nullable String text(String code) throws E;

  @Nullable String text(String code, int index) throws E;

  boolean flag(String code, boolean absent) throws E;

  /** The number of indexed attributes with this code. */
  int count(String code) throws E;

  void save(String code, String text) throws E;

  void save(String code, int index, String text) throws E;

  void save(String code, boolean flag) throws E;
}
