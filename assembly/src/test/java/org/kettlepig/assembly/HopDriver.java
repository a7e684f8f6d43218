package org.kettlepig.assembly;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hop.core.ICheckResult;
import org.apache.hop.core.ProgressNullMonitorListener;
import org.apache.hop.core.Result;
import org.apache.hop.core.ResultFile;
import org.apache.hop.core.RowMetaAndData;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.resource.ResourceUtil;
import org.apache.hop.workflow.WorkflowMeta;
import org.apache.hop.workflow.engines.local.LocalWorkflowEngine;
import org.kettlepig.embedded.EmbeddedHop;

/**
 * Does to a job what Hop's GUI would: {@code COMMAND JOB [FILE]}. KettleDriver takes the same
 * commands and prints the same lines.
 */
public final class HopDriver {
  private HopDriver() {}

  public static void main(String[] arguments) throws Exception {
    WorkflowMeta job = EmbeddedHop.load(arguments[1]);
    IVariables variables = EmbeddedHop.prepare(job, List.of());
    job.setInternalHopVariables(variables);
    IHopMetadataProvider metadata = job.getMetadataProvider();
    Path file = Path.of(arguments[arguments.length - 1]);
    switch (arguments[0]) {
      case "run" -> run(job, null);
      case "stop-at" -> run(job, file);
      case "save" -> Files.writeString(file, job.getXml(variables));
      case "check" -> check(job, variables);
      case "export" -> {
        String exported =
            ResourceUtil.serializeResourceExportInterface(
                    file.toString(), job, variables, metadata, null, null, null, null, null)
                .getResourceName();
        run(new WorkflowMeta(variables, exported, metadata), null);
      }
      default -> throw new IllegalArgumentException(arguments[0]);
    }
    System.exit(0);
  }

  private static void run(WorkflowMeta meta, Path stopFile) throws Exception {
    LocalWorkflowEngine job = EmbeddedHop.prepare(meta, List.of());
    Thread thread = new Thread(job::startExecution);
    thread.start();
    while (thread.isAlive()) {
      // The GUI's Stop does nothing unless the workflow is active.
      if (stopFile != null && Files.exists(stopFile) && job.isActive() && !job.isStopped()) {
        job.stopExecution();
      }
      thread.join(20);
    }
    Result result = job.getResult();
    System.out.printf(
        "result: %s errors=%d read=%d written=%d%n",
        result.isResult(),
        result.getNrErrors(),
        result.getNrLinesRead(),
        result.getNrLinesWritten());
    for (ResultFile file : result.getResultFilesList()) {
      System.out.printf(
          "file: %s %s exists=%s%n",
          file.getTypeCode(), file.getFile().getName().getPathDecoded(), file.getFile().exists());
    }
    for (RowMetaAndData row : result.getRows()) {
      List<String> cells = new ArrayList<>();
      for (IValueMeta column : row.getRowMeta().getValueMetaList()) {
        Object value = row.getData()[cells.size()];
        cells.add(column.getName() + ":" + column.getTypeDesc() + "=" + value);
      }
      System.out.println("row: " + cells);
    }
    for (String name : job.getVariableNames()) {
      if (name.startsWith("PIG_")) {
        System.out.println("variable: " + name + "=" + job.getVariable(name));
      }
    }
  }

  private static void check(WorkflowMeta job, IVariables variables) {
    List<ICheckResult> remarks = new ArrayList<>();
    job.checkActions(
        remarks, false, new ProgressNullMonitorListener(), variables, job.getMetadataProvider());
    for (ICheckResult remark : remarks) {
      System.out.printf(
          "remark: %s %d %s%n",
          remark.getSourceInfo().getName(), remark.getType(), remark.getText());
    }
    job.getResourceDependencies(variables).stream()
        .flatMap(reference -> reference.getEntries().stream())
        .forEach(
            it -> System.out.println("needs: " + it.getResourcetype() + " " + it.getResource()));
  }
}
