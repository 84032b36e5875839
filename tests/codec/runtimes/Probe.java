import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Scanner;

public class Probe {
    public static void main(String[] arguments) {
        for (var input = new Scanner(System.in); input.hasNext(); ) {
            boolean encodes = input.next().startsWith("encode");
            var text = new String(HexFormat.of().parseHex(input.next()), UTF_8);
            try {
                var result = encodes ? URLEncoder.encode(text, UTF_8) : URLDecoder.decode(text, UTF_8);
                System.out.println(HexFormat.of().formatHex(result.getBytes(UTF_8)));
            } catch (IllegalArgumentException error) {
                System.out.println("!");
            }
        }
    }
}
