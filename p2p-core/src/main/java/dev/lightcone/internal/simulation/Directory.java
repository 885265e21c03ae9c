package dev.lightcone.internal.simulation;

import dev.lightcone.Listing;
import dev.lightcone.Rules;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The simulated network's invitations, and its search for matches. */
final class Directory {
    private static final Pattern INVITATION = Pattern.compile("sim(-\\d{1,6})+");

    private record Found(String address, Rules rules, List<String> players, int openSeats, boolean isRunning)
            implements Listing {
        @Override
        public boolean isPrivate() {
            return false;
        }
    }

    private Directory() {}

    static String invitation(IntStream addresses) {
        return addresses.distinct().mapToObj(address -> "-" + address).collect(Collectors.joining("", "sim", ""));
    }

    /** Returns the first of the named peers that lets newcomers in, or else the first. */
    static Node<?> contact(String invitation, List<Node<?>> nodes, Fabric fabric) {
        List<Node<?>> named = new ArrayList<>();
        if (INVITATION.matcher(invitation.strip()).matches()) {
            for (String address : invitation.strip().split("-", -1)) {
                nodes.stream()
                        .filter(node -> address.equals(Integer.toString(node.address())))
                        .forEach(named::add);
            }
        }
        if (named.isEmpty()) {
            throw new IllegalArgumentException("this is no invitation of this network: " + PlainText.of(invitation));
        }
        return named.stream()
                .filter(node -> wayIn(node, fabric) != null)
                .findFirst()
                .orElse(named.get(0));
    }

    static List<Listing> discover(List<Node<?>> nodes, Fabric fabric) {
        Map<PeerKey, Listing> found = new LinkedHashMap<>();
        for (Node<?> node : nodes) {
            Poster it = wayIn(node, fabric);
            if (it != null) {
                found.putIfAbsent(
                        it.match(),
                        new Found(
                                invitation(IntStream.of(node.address())),
                                it.rules(),
                                it.players(),
                                it.openSeats(),
                                it.isRunning()));
            }
        }
        return List.copyOf(found.values());
    }

    private static @Nullable Poster wayIn(Node<?> node, Fabric fabric) {
        Poster poster = fabric.poster(node.address());
        return poster != null && poster.takesNewcomers() ? poster : null;
    }
}
