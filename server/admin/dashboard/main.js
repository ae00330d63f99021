const CROWD = 500;

useToken(savedToken());
repeat(refresh, () => REFRESH_PAUSE_MS);
repeat(refreshMap, () => (roster.players.length > CROWD ? 500 : 100));
