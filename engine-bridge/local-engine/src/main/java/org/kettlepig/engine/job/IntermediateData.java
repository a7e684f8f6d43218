package org.kettlepig.engine.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MergeJoinIndexer;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.io.FileSpec;
import org.kettlepig.engine.io.TemporaryDataset;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.row.LargeBags;
import org.kettlepig.engine.stage.RankStages;

/** The data that a batch's jobs pass to one another. */
final class IntermediateData implements Closeable {
  final ResourceBudget budget;
  final LargeBags largeBags;
  final RankStages ranks = new RankStages();

  private final Map<String, TemporaryDataset> datasets = new HashMap<>();

  /** For each dataset, the jobs that have yet to read it. */
  private final Map<String, Set<MapReduceOper>> readers = new HashMap<>();

  /**
   * Uses datasets for the temporary files that only the engine reads. The others are real files.
   */
  IntermediateData(Set<MapReduceOper> jobs, ResourceBudget budget) {
    this.budget = budget;
    this.largeBags = new LargeBags(budget);
    Set<String> readByLoaders = new HashSet<>();
    for (MapReduceOper job : jobs) {
      for (POLoad load : PhysicalPlans.all(job, POLoad.class)) {
        if (PhysicalPlans.loaderClass(load) == MergeJoinIndexer.class) {
          readByLoaders.add(load.getLFile().getFileName());
        }
        addReader(load.getLFile().getFileName(), job);
      }
      for (POUserFunc call : PhysicalPlans.all(job, POUserFunc.class)) {
        PhysicalPlans.scalarFile(call).ifPresent(file -> addReader(file, job));
        // Otherwise every copy of the call would serialize the whole plan through this reference.
        call.setReferencedOperator(null);
      }
      for (POFRJoin join : PhysicalPlans.all(job, POFRJoin.class)) {
        Arrays.stream(join.getReplFiles())
            .filter(Objects::nonNull)
            .forEach(file -> addReader(file.getFileName(), job));
      }
    }
    for (MapReduceOper job : jobs) {
      for (POStore store : PhysicalPlans.all(job, POStore.class)) {
        String file = store.getSFile().getFileName();
        if (store.isTmpStore() && readers.containsKey(file) && !readByLoaders.contains(file)) {
          datasets.put(file, new TemporaryDataset(budget));
        }
      }
    }
  }

  private void addReader(String file, MapReduceOper job) {
    readers.computeIfAbsent(file, unused -> new HashSet<>()).add(job);
  }

  Optional<TemporaryDataset> find(FileSpec file) {
    return Optional.ofNullable(datasets.get(file.getFileName()));
  }

  TemporaryDataset get(String file) {
    return Objects.requireNonNull(datasets.get(file), file);
  }

  /** Leaves out the loads and stores of datasets, which call no loader or storer. */
  List<PhysicalOperator> withoutDatasets(List<PhysicalOperator> operators) {
    List<PhysicalOperator> others = new ArrayList<>(operators);
    others.removeIf(
        operator ->
            (operator instanceof POLoad && find(((POLoad) operator).getLFile()).isPresent())
                || (operator instanceof POStore
                    && find(((POStore) operator).getSFile()).isPresent()));
    return others;
  }

  /** Frees the datasets of which this job was the last reader. */
  void releaseInputsOf(MapReduceOper job) throws IOException {
    for (Map.Entry<String, Set<MapReduceOper>> entry : readers.entrySet()) {
      TemporaryDataset dataset = datasets.get(entry.getKey());
      if (entry.getValue().remove(job) && entry.getValue().isEmpty() && dataset != null) {
        dataset.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (TemporaryDataset dataset : datasets.values()) {
      dataset.close();
    }
    largeBags.close();
  }
}
