package dev.lightcone.samples.raid;

import dev.lightcone.actor.Order;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The living soldiers of one squad, as the player and the bot see them between two polls. Never empty. */
record Squad(int seat, int index, List<Soldier> soldiers) {
    static List<Squad> all(Raid raid) {
        List<Soldier> everyone = raid.all(Soldier.class);
        List<Squad> squads = new ArrayList<>();
        for (int seat = 0; seat < raid.gold.length; seat++) {
            for (int index = 0; index < Hero.SQUADS; index++) {
                Squad squad = new Squad(seat, index, members(everyone, seat, index));
                if (!squad.soldiers.isEmpty()) {
                    squads.add(squad);
                }
            }
        }
        return squads;
    }

    static List<Squad> of(Raid raid, int seat) {
        return all(raid).stream().filter(squad -> squad.seat == seat).toList();
    }

    /** Returns the command that sends it to a goal. */
    ByteBuffer march(Place goal) {
        return Order.to(soldiers, goal.encode());
    }

    Place goal() {
        return new Place(soldiers.get(0).goalX, soldiers.get(0).goalY);
    }

    /** Returns the middle of those on the field; a recruit who is still away stands by the hero. */
    Place centre() {
        List<Soldier> there =
                soldiers.stream().filter(soldier -> !soldier.isAway).toList();
        if (there.isEmpty()) {
            return goal();
        }
        return new Place(
                there.stream().mapToInt(soldier -> soldier.x).sum() / there.size(),
                there.stream().mapToInt(soldier -> soldier.y).sum() / there.size());
    }

    private static List<Soldier> members(List<Soldier> everyone, int seat, int index) {
        return everyone.stream()
                .filter(soldier -> soldier.commander() == seat && soldier.squad() == index)
                .toList();
    }
}
