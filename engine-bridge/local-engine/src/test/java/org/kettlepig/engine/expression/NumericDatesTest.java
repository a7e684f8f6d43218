package org.kettlepig.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.builtin.ToDate2ARGS;
import org.apache.pig.builtin.ToDate3ARGS;
import org.apache.pig.impl.plan.OperatorKey;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.junit.After;
import org.junit.Test;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.stage.Expr;

public class NumericDatesTest {
  private static final List<String> FORMATS =
      List.of(
          "yyyy-MM-dd",
          "yyyyMMdd",
          "dd.MM.yyyy HH:mm",
          "MM/dd/yyyy, HH",
          "yyyy-MM-dd HH:mm:ss",
          "yyyy-MM-dd'T'HH:mm:ss.SSS",
          "HHmmssSSS_dd-MM-yyyy");

  /** Between them, they have skipped and repeated hours, half hours and midnights. */
  private static final List<String> ZONES =
      List.of("UTC", "Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "-03:30");

  private final DateTimeZone defaultZone = DateTimeZone.getDefault();
  private int pigsCalls;

  @After
  public void restoreZone() {
    DateTimeZone.setDefault(defaultZone);
  }

  @Test
  public void everyHourOfAYearGivesPigsDateOrPigsError() throws IOException {
    Random random = new Random(1);
    int texts = 0;
    for (String zone : ZONES) {
      for (String format : FORMATS) {
        boolean named = random.nextBoolean();
        DateTimeZone.setDefault(DateTimeZone.forID(named ? "Asia/Tokyo" : zone));
        Object[] arguments = named ? new Object[] {"", format, zone} : new Object[] {"", format};
        POUserFunc call = call(arguments);
        Expr pig = values -> call.getFunc().exec(RowArrays.tuple(values));
        Expr ours =
            NumericDates.of(
                call,
                values -> {
                  pigsCalls++;
                  return pig.eval(values);
                });
        DateTime start = new DateTime(2016, 1, 1, 0, 0, DateTimeZone.UTC);
        for (int hour = 0; hour < 366 * 24; hour++, texts++) {
          String text =
              start.plusHours(hour).plusMillis(random.nextInt(3_600_000)).toString(format);
          arguments[0] = random.nextInt(20) == 0 ? damaged(text, random) : text;
          assertThat(outcome(ours, arguments)).isEqualTo(outcome(pig, arguments));
        }
      }
    }
    assertThat(pigsCalls).isPositive().isLessThan(texts / 20);
  }

  @Test
  public void otherFormatsAreLeftToPig() {
    for (String format :
        List.of(
            "yy-MM-dd",
            "yyyy-MM",
            "yyyy-M-d",
            "yyyy-MM-dd mm",
            "yyyy-MM-dd dd",
            "yyyy-MM-ddZ",
            "yyyy-MM-dd'T''T'",
            "dd MMM yyyy",
            "")) {
      assertThat(NumericDates.of(call("", format), values -> null)).as(format).isNull();
    }
  }

  private static String damaged(String text, Random random) {
    int at = random.nextInt(text.length());
    String inserted =
        List.of("", "0", "3", "9", "-", "+", " ", "t", "\1", "٣").get(random.nextInt(10));
    return text.substring(0, at) + inserted + text.substring(at + (random.nextInt(4) == 0 ? 0 : 1));
  }

  /** The date, whose equality includes its zone, or the error. */
  private static Object outcome(Expr function, Object[] arguments) throws IOException {
    try {
      return function.eval(arguments);
    } catch (IllegalArgumentException e) {
      return e.toString();
    }
  }

  private static POUserFunc call(Object... arguments) {
    OperatorKey key = new OperatorKey("test", 0);
    List<PhysicalOperator> inputs = new ArrayList<>();
    for (Object argument : arguments) {
      ConstantExpression constant = new ConstantExpression(key);
      constant.setValue(argument);
      inputs.add(constant);
    }
    Class<?> type = arguments.length == 2 ? ToDate2ARGS.class : ToDate3ARGS.class;
    return new POUserFunc(key, -1, inputs, new FuncSpec(type.getName()));
  }
}
