package org.kettlepig.engine.plan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStream;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.impl.streaming.StreamingCommand.Handle;
import org.apache.pig.impl.streaming.StreamingCommand.HandleSpec;
import org.apache.pig.scripting.jython.JythonFunction;
import org.kettlepig.engine.bytecode.Concurrency;
import org.kettlepig.engine.bytecode.FunctionAnalysis;
import org.kettlepig.engine.bytecode.StaticState;

/** What a job may share with another: static state, and the locations that it loads and stores. */
public final class JobFootprint {
  private final List<StaticState> states = new ArrayList<>(List.of(StaticState.NONE));
  private final List<String> loaded = new ArrayList<>();
  private final List<String> stored = new ArrayList<>();

  /** Reads the bytecode of the users' classes that the operators call, and runs none of it. */
  public JobFootprint(List<PhysicalOperator> operators) {
    try {
      Set<Class<?>> classes = new LinkedHashSet<>(ThreadSafety.classesCalled(operators));
      classes.remove(POStream.class);
      for (PhysicalOperator operator : operators) {
        if (operator instanceof POLoad) {
          loaded.addAll(prefixes(((POLoad) operator).getLFile()));
        } else if (operator instanceof POStore) {
          stored.addAll(prefixes(((POStore) operator).getSFile()));
        } else if (operator instanceof POStream) {
          classes.addAll(serializers((POStream) operator));
        } else if (operator instanceof POCast && ((POCast) operator).getFuncSpec() != null) {
          // Each task makes an instance of the class that the bytes came from, to get its caster.
          classes.add(resolve(((POCast) operator).getFuncSpec()));
        }
      }
      classes.forEach(type -> states.add(stateOf(type, operators)));
    } catch (IOException | RuntimeException | LinkageError cannotBeChecked) {
      states.add(StaticState.UNKNOWN);
    }
  }

  private static Class<?> resolve(FuncSpec spec) throws IOException {
    return PigContext.resolveClassName(spec.getClassName());
  }

  private List<Class<?>> serializers(POStream stream) throws IOException {
    List<Class<?>> classes = new ArrayList<>();
    for (Handle handle : Handle.values()) {
      List<HandleSpec> specs = stream.getCommand().getHandleSpecs(handle);
      for (HandleSpec spec : Objects.requireNonNullElse(specs, List.<HandleSpec>of())) {
        classes.add(resolve(new FuncSpec(spec.getSpec())));
        if (!spec.getName().matches("stdin|stdout")) {
          // Every use of the command has the same files in the working directory.
          states.add(StaticState.UNKNOWN);
        }
      }
    }
    return classes;
  }

  private static StaticState stateOf(Class<?> type, List<PhysicalOperator> operators) {
    // There is one Jython interpreter, and one pool of memory for ORC's writers.
    StaticState own = new StaticState(Set.of(type), true);
    if (ThreadSafety.keepsNoStaticState(type)) {
      return StaticState.NONE;
    } else if (type == JythonFunction.class) {
      boolean checked = ThreadSafety.judgeJython(operators).concurrency != Concurrency.ONE_THREAD;
      return checked ? own : StaticState.UNKNOWN;
    } else if (type.getName().equals(ThreadSafety.ORC_STORAGE)) {
      List<PhysicalOperator> stores = new ArrayList<>(operators);
      stores.removeIf(operator -> !(operator instanceof POStore));
      return ThreadSafety.classesCalled(stores).contains(type) ? own : StaticState.NONE;
    }
    return FunctionAnalysis.staticState(type);
  }

  /** For each path of a location, what all its files begin with. */
  private static List<String> prefixes(FileSpec location) {
    List<String> prefixes = new ArrayList<>();
    for (String path : LoadFunc.getPathStrings(location.getFileName())) {
      prefixes.add((new Path(path).toUri().getPath() + "/").replaceFirst("[*?\\[{\\\\].*", ""));
    }
    return prefixes;
  }

  /** Whether the results could depend on which of the two jobs runs first. */
  public boolean conflictsWith(JobFootprint other) {
    return states.stream().anyMatch(state -> other.states.stream().anyMatch(state::conflictsWith))
        || storesIn(other.loaded)
        || storesIn(other.stored)
        || other.storesIn(loaded);
  }

  private boolean storesIn(List<String> prefixes) {
    return stored.stream()
        .anyMatch(
            own -> prefixes.stream().anyMatch(it -> it.startsWith(own) || own.startsWith(it)));
  }
}
