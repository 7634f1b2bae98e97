// Plays one episode, always taking the action that `lookahead` rates best. On Debian:
//   apt-get install default-jdk-headless libjeromq-java libmsgpack-java
//   java -cp /usr/share/java/jeromq.jar:/usr/share/java/msgpack-core.jar GreedyAgent.java [ENDPOINT]
import static org.msgpack.value.ValueFactory.*;

import java.util.*;
import org.msgpack.core.MessagePack;
import org.msgpack.value.Value;
import org.zeromq.ZMQ;

public class GreedyAgent {
  static final ZMQ.Socket socket = ZMQ.context(1).socket(ZMQ.DEALER);
  static int lastId = 0;

  static Value get(Value map, String key) { return map.asMapValue().map().get(newString(key)); }
  static boolean is(Value map, String key) { return get(map, key).asBooleanValue().getBoolean(); }

  // Resending is safe, because a step is named by its episode and its number.
  static Value call(String op, Map<String, Value> fields) throws Exception {
    Value id = newInteger(++lastId);
    var request = newMapBuilder().put(newString("op"), newString(op)).put(newString("id"), id);
    fields.forEach((key, value) -> request.put(newString(key), value));
    var packer = MessagePack.newDefaultBufferPacker();
    packer.packValue(request.build());
    for (int attempt = 0; attempt < 10; Thread.sleep(10 << attempt++)) {
      socket.send(packer.toByteArray(), 0);
      for (byte[] frame; (frame = socket.recv()) != null; ) {
        Value reply = MessagePack.newDefaultUnpacker(frame).unpackValue();
        if (!id.equals(get(reply, "id"))) continue; // A second reply to an earlier request.
        if (is(reply, "ok")) return reply;
        if (is(get(reply, "error"), "retryable")) break;
        throw new Exception(get(get(reply, "error"), "message").toString());
      }
    }
    throw new Exception(op + " was not served; is `layoutenv serve` running?");
  }

  public static void main(String[] args) throws Exception {
    socket.setReceiveTimeOut(3000);
    socket.connect(args.length > 0 ? args[0] : "tcp://127.0.0.1:5555");
    Value episode = newString(UUID.randomUUID().toString());
    Value reply = call("reset", Map.of("episode_id", episode, "seed", newInteger(7)));
    while (!is(reply, "done")) {
      Value quality = get(call("lookahead", Map.of("episode_id", episode)), "quality");
      var q = quality.asArrayValue().list().stream().map(v -> v.asFloatValue().toDouble()).toList();
      Value best = newInteger(q.indexOf(Collections.max(q))); // 0, which ends it, if nothing helps.
      Value step = get(get(reply, "observation"), "step");
      reply = call("step", Map.of("episode_id", episode, "step", step, "action", best));
    }
    System.out.println(call("grade", Map.of("episode_id", episode)).toJson());
  }
}
