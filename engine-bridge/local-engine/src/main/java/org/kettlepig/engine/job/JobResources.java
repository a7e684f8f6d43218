package org.kettlepig.engine.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.EvalFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.io.JobOutput;
import org.kettlepig.engine.profile.BatchProfile;

/** What the pipelines of a job share. It is filled before the first pipeline is built. */
final class JobResources {
  final MapReduceOper job;
  final IntermediateData intermediateData;
  final BatchProfile profile;
  final Map<POStore, JobOutput> outputs = new HashMap<>();
  final Map<POFRJoin, ReplicatedInputs> replicatedInputs = new HashMap<>();
  final List<ReducePhase> reducePhases = new ArrayList<>();

  /** False for a job that only samples or indexes what another one reads again. */
  boolean counted;

  long inputBytes;

  /** Null unless the functions of the current phase may run at once. */
  @Nullable Map<POUserFunc, EvalFunc<?>> sharedFunctions;

  /** Whether the functions of the current phase were checked, and keep no state. */
  boolean statelessFunctions;

  JobResources(MapReduceOper job, IntermediateData intermediateData, BatchProfile profile) {
    this.job = job;
    this.profile = profile;
    this.intermediateData = intermediateData;
  }

  /** The phase that a rearrange feeds. */
  ReducePhase phaseOf(POLocalRearrange rearrange) {
    return reducePhases.get(ReducePhase.numberOf(rearrange));
  }
}
