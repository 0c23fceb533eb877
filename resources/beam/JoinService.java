import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.fn.harness.ExternalWorkerService;
import org.apache.beam.sdk.expansion.ExternalTransformRegistrar;
import org.apache.beam.sdk.expansion.service.ExpansionService;
import org.apache.beam.sdk.extensions.sql.SqlTransform;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.ExternalTransformBuilder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.Row;

/** The expansion service behind Beam YAML's Join, for runs on this machine. It serves Beam's own SQL. */
public final class JoinService implements ExternalTransformRegistrar {
  /** Beam fills it in through its setter. */
  public static final class Payload {
    private String query;

    public void setQuery(String query) {
      this.query = query;
    }
  }

  /** No lambda, because Beam finds the payload's class by reflection. */
  public static final class SqlBuilder implements ExternalTransformBuilder<Payload, PInput, PCollection<Row>> {
    @Override
    public PTransform<PInput, PCollection<Row>> buildExternal(Payload payload) {
      return SqlTransform.query(payload.query);
    }
  }

  @Override
  public Map<String, ExternalTransformBuilder<?, ?, ?>> knownBuilderInstances() {
    return Map.of("beam:external:java:sql:v1", new SqlBuilder());
  }

  /** The service is also the worker for its steps, so that no runner needs Docker for them. */
  public static void main(String[] arguments) throws Exception {
    String address =
        new ExternalWorkerService(PipelineOptionsFactory.create()).start().getApiServiceDescriptor().getUrl();
    Stream<String> given = Arrays.stream(arguments).filter(one -> !one.equals("--alsoStartLoopbackWorker"));
    Stream<String> worker = Stream.of("--defaultEnvironmentType=EXTERNAL", "--defaultEnvironmentConfig=" + address);
    ExpansionService.main(Stream.concat(given, worker).toArray(String[]::new));
  }
}
