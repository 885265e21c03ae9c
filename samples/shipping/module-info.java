module tug {
    requires dev.lightcone.core;
    requires dev.lightcone.transport;
}
