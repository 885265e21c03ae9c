// Packs the README's game, as src/main/java/tug/FirstGame.java. See docs/shipping.md.
plugins { application }
repositories { mavenLocal(); mavenCentral() }
dependencies { implementation("dev.lightcone:p2p-transport:1.1.0") }
application { applicationDefaultJvmArgs = listOf("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED") }

application { mainClass = "tug.FirstGame" }

tasks.register<Jar>("fatJar") {
    archiveClassifier = "all"
    manifest.attributes("Main-Class" to application.mainClass, "Add-Opens" to "java.base/jdk.internal.misc")
    from(sourceSets.main.map { it.output })
    from(configurations.runtimeClasspath.map { jars -> jars.map(::zipTree) })
    exclude("META-INF/*.SF", "META-INF/*.DSA", "META-INF/*.RSA", "**/module-info.class")
    duplicatesStrategy = DuplicatesStrategy.EXCLUDE
}
