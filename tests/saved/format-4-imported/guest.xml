<plays>
<play id="1" date="2026-05-01"><item name="Kingdomino"/><players><player name="Blue" score="5"/><player name="Anonymous player" score="6"/></players></play>
</plays>
