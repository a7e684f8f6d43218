package org.kettlepig.engine.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.kettlepig.engine.io.Output;

/** What a job's pipelines connect to. It is complete before the first of them is built. */
final class Wiring {
  final Intermediates intermediates;
  final Map<POStore, Output> outputs = new HashMap<>();
  final Map<POFRJoin, Replicas> replicas = new HashMap<>();
  final List<Grouping> groupings = new ArrayList<>();

  long inputBytes;

  Wiring(Intermediates intermediates) {
    this.intermediates = intermediates;
  }
}
