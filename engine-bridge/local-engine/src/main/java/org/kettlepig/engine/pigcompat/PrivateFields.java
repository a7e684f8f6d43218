package org.kettlepig.engine.pigcompat;

import dk.brics.automaton.RunAutomaton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pig.FileSplitComparable;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.regex.CompiledAutomaton;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POMergeCogroup;
import org.apache.pig.data.DataBag;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;

/** All of the engine's reflection into Pig: the private fields that have no getter or setter. */
public final class PrivateFields {
  private PrivateFields() {}

  /** The function that the script calls, before Pig replaced it with one of its algebraic steps. */
  public static FuncSpec originalFunction(POUserFunc call) {
    return Objects.requireNonNull(read(call, "origFSpec"));
  }

  public static RunAutomaton automaton(CompiledAutomaton pattern) {
    return Objects.requireNonNull(read(pattern, "runauto"));
  }

  public static @Nullable LoadCaster caster(POCast cast) {
    return read(cast, "caster");
  }

  public static @Nullable List<PhysicalPlan> secondaryKeyPlans(POLocalRearrange rearrange) {
    return read(rearrange, "secondaryPlans");
  }

  /** For each generated item, the number of fields in its schema. */
  public static int @Nullable [] flattenedWidths(POForEach forEach) {
    return read(forEach, "flattenNumFields");
  }

  /** A bag with the one row of nulls that an outer join uses where nothing matches. */
  public static DataBag nullBag(POFRJoin join) {
    return Objects.requireNonNull(read(join, "nullBag"));
  }

  /** The operators that compute the key of each input. The array is the COGROUP's own. */
  public static POLocalRearrange[] sides(POMergeCogroup cogroup) {
    return Objects.requireNonNull(read(cogroup, "LRs"));
  }

  public static boolean usesTypedComparator(MapReduceOper job) {
    return Boolean.TRUE.equals(read(job, "usingTypedComparator"));
  }

  public static @Nullable String fileName(FileSplitComparable split) {
    return read(split, "filename");
  }

  public static @Nullable Long offset(FileSplitComparable split) {
    return read(split, "offset");
  }

  /** OrcStorage's inspector of rows, if it has found a file. */
  public static @Nullable Object orcRowInspector(LoadFunc loader) {
    return read(loader, "oi");
  }

  /** The columns that OrcStorage gives, or null for all. */
  public static boolean @Nullable [] orcRequiredColumns(LoadFunc loader) {
    return read(loader, "mRequiredColumns");
  }

  /** A copy with its own properties. {@link UDFContext#clone} shares those of the original. */
  public static UDFContext deepCopy(UDFContext original) {
    Map<Object, Properties> properties = new HashMap<>();
    Map<?, Properties> shared = original.getUdfConfs();
    shared.forEach((key, value) -> properties.put(key, (Properties) value.clone()));
    UDFContext copy = original.clone();
    try {
      FieldUtils.writeField(copy, "udfConfs", properties, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return copy;
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Each caller states the type.
  private static <T> @Nullable T read(Object owner, String name) {
    try {
      return (T) FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
