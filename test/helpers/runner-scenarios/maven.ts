import type { RunnerScenario } from "./scenario.ts";

function createPom(name: string, content = "") {
  return `<project><modelVersion>4.0.0</modelVersion>
<groupId>example</groupId><artifactId>${name}</artifactId><version>1</version>${content}
<properties><maven.compiler.release>25</maven.compiler.release></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>6.1.3</version><scope>test</scope></dependency></dependencies>
<build><plugins><plugin><artifactId>maven-failsafe-plugin</artifactId><version>3.7.0</version><executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions></plugin></plugins></build>
</project>`;
}

function createClass(name: string, body: string) {
  return `package ex;\nimport org.junit.jupiter.api.*;\nclass ${name} {\n${body}\n}\n`;
}

function createFiles(body: string) {
  return {
    "pom.xml": createPom("a"),
    "src/test/java/ex/ATest.java": createClass("ATest", `@Test void a() { ${body} }`),
  };
}

const REACTOR_FILES = {
  "pom.xml": createPom(
    "root",
    "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>",
  ),
  "a/pom.xml": createPom("a"),
  "a/src/test/java/ex/ATest.java": createClass(
    "ATest",
    `@Test void fails() { Assertions.assertEquals(1, 2); }
@Test @Disabled void disabled() {}
@org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1}) void each(int n) {}
@Nested class Inner { @Test void nested() {} }`,
  ),
  "b/pom.xml": createPom("b"),
  "b/src/test/java/ex/BTest.java": createClass("BTest", "@Test void unit() {}"),
  "b/src/test/java/ex/BIT.java": createClass("BIT", "@Test void integration() {}"),
  "c/target/surefire-reports/TEST-ex.Committed.xml":
    '<testsuite><testcase classname="ex.Committed" name="old"/></testsuite>',
  mvnw: '#!/bin/sh\nexec "$(readlink -f "$(command -v mvn)")" "$@"\n',
};
const MODULE_A_RESULTS = [
  "failed a/ex.ATest (surefire): fails in a/src/test/java/ex/ATest.java at a/src/test/java/ex/ATest.java:4",
  "passed a/ex.ATest (surefire): Inner > nested in a/src/test/java/ex/ATest.java",
  "passed a/ex.ATest (surefire): each(int)[1] in a/src/test/java/ex/ATest.java",
  "skipped a/ex.ATest (surefire): disabled in a/src/test/java/ex/ATest.java",
];
const MODULE_B_RESULTS = [
  "passed b/ex.BIT (failsafe): integration in b/src/test/java/ex/BIT.java",
  "passed b/ex.BTest (surefire): unit in b/src/test/java/ex/BTest.java",
];
// The local repository is read-only, so it cannot hold lock files.
const OPTIONS = '-B --offline -Daether.syncContext.named.factory=noop -Dmaven.repo.local="$MAVEN_REPOSITORY"';

export const MAVEN_SCENARIOS: RunnerScenario[] = [
  {
    behaviour: "reads Surefire and Failsafe in every module, behind a wrapper",
    files: REACTOR_FILES,
    command: `./mvnw ${OPTIONS} -q -Dmaven.test.failure.ignore verify`,
    exitCode: 0,
    expected: ["Maven: complete", ...[...MODULE_A_RESULTS, ...MODULE_B_RESULTS].sort()],
    message: /expected: <1> but was: <2>/,
    selection: { names: ["integration", "unit"], expected: ["Maven: complete", ...MODULE_B_RESULTS] },
  },
  {
    behaviour: "marks a build incomplete after skipped modules",
    files: REACTOR_FILES,
    command: `mvn ${OPTIONS} test`,
    exitCode: 1,
    expected: ["Maven: incomplete", ...MODULE_A_RESULTS],
  },
  {
    behaviour: "attributes a failed build to its failed test",
    files: createFiles("Assertions.fail();"),
    command: `mvn ${OPTIONS} test`,
    exitCode: 1,
    expected: [
      "Maven: complete",
      "failed ex.ATest (surefire): a in src/test/java/ex/ATest.java at src/test/java/ex/ATest.java:4",
    ],
  },
  {
    behaviour: "marks a build incomplete after System.exit(0)",
    files: createFiles("System.exit(0);"),
    command: `mvn ${OPTIONS} test`,
    exitCode: 1,
    expected: ["Maven: incomplete", "error"],
    message: /forked VM terminated/,
  },
  {
    behaviour: "reports a compile error",
    files: createFiles("absent();"),
    command: `mvn ${OPTIONS} -q test`,
    exitCode: 1,
    expected: ["Maven: incomplete", "error at src/test/java/ex/ATest.java:4"],
    message: /cannot find symbol/,
  },
];
