package org.kettlepig.benchmarks.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a file of SQL, in which {@code INTO 'folder'} stores text as Pig's STORE does. */
final class DuckDb {
  private static final Pattern INTO = Pattern.compile("INTO '([^']*)'");

  private DuckDb() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Matcher stores = INTO.matcher(Files.readString(Path.of(arguments[0])));
    while (stores.find()) {
      Files.createDirectories(Path.of(stores.group(1)));
    }
    String sql = stores.replaceAll("TO '$1/part-0' (FORMAT csv, DELIMITER '\t', HEADER false)");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      // It would fetch a missing extension from the internet.
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute(sql);
    }
  }
}
