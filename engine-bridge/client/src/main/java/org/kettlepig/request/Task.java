package org.kettlepig.request;

/** What a worker is asked to do. Every task ends with a {@code Finished} event. */
public enum Task {
  /** Runs the script. The worker serves nothing afterwards. */
  RUN,
  /** Sends a {@code Finding} for each mistake, with no side effect and no cluster. */
  CHECK,
  /** Sends a {@code UsedParameter} for each parameter of the script that no row or file gives. */
  PARAMETERS,
  /** Sends the script, its parameters filled in, as {@code Printed} lines. */
  EXPAND,
  /** Sends the script's {@code Flow}, with no side effect. */
  PLAN,
  /** Sends the first {@code Rows} of the request's alias, from a sample of the input. */
  PREVIEW,
  /** Sends a {@code ConnectionCheck} for each part of the cluster. Needs no script. */
  DOCTOR,
  /** Writes the report of the request's record. Needs no script. */
  REPORT,
  /** Clears what a killed worker left in its journal. Needs no script. */
  CLEAN_UP
}
