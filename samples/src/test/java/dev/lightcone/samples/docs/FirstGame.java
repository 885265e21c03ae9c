package dev.lightcone.samples.docs;

import dev.lightcone.*;
import dev.lightcone.net.Lightcone;
import java.io.*;
import java.nio.ByteBuffer;

/** A tug of war. Start it with no arguments to host, and with the host's address to join. */
public class FirstGame implements Game {
    int rope;

    @Override
    public void step(Turn turn) {
        rope += pull(turn.input(1)) - pull(turn.input(0));
    }

    static int pull(ByteBuffer input) {
        return input.hasRemaining() ? input.get() & 1 : 0;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(rope);
    }

    @Override
    public void load(DataInput in) throws IOException {
        rope = in.readInt();
    }

    public static void main(String[] args) throws InterruptedException {
        Rules rules = Rules.realTime("tug/1", 60).withLength(120);
        try (Match<FirstGame> match = args.length == 0
                ? Lightcone.host(Integer.getInteger("port", 7777), rules, setup -> new FirstGame())
                : Lightcone.join(args[0], rules, setup -> new FirstGame())) {
            while (match.isOpen()) {
                match.input(ByteBuffer.wrap(new byte[] {(byte) (Math.random() * 2)})); // your keys go here
                match.poll(System.out::println);
                if (match.isPlaying()) System.out.print("rope at " + match.game().rope + "  \r");
                Thread.sleep(5);
            }
            System.out.println(match.outcome().orElseThrow().finalHash());
        }
    }
}
