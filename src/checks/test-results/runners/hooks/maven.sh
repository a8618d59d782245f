# Sourced through ~/.mavenrc by `mvn` and `mvnw`. Runs the launcher script again to record a build that runs tests.
lw_has_test_phase=
for lw_argument in ${MAVEN_ARGS-} "$@"; do
  case $lw_argument in
    -DskipTests | -DskipTests=true | -Dmaven.test.skip | -Dmaven.test.skip=true) return 0 ;;
    -*) ;;
    test | *package | *integration-test | verify | install | deploy | *:test | *:test@*) lw_has_test_phase=1 ;;
  esac
done
[ -n "$lw_has_test_phase" ] && lw_start_run maven || return 0
set +e
printf '%s\n' ${MAVEN_ARGS-} "$@" >"$lw_run/arguments"
lw_find \( -name '*.java' -o -name '*.kt' -o -name '*.groovy' -o -name '*.scala' \) -print >"$lw_run/sources"
if grep -qsE '<(module|subproject)>' pom.xml; then : >"$lw_run/has-modules"; fi
if [ -n "$lw_selection" ]; then
  # Failsafe would otherwise run the selected unit tests too, and Surefire the integration tests.
  set -- "$@" "-Dtest=$lw_selection" "-Dit.test=$lw_integration_selection" -DfailIfNoTests=false \
    -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false \
    -Dit.failIfNoSpecifiedTests=false -Djacoco.haltOnFailure=false
fi
lw_record "${BASH:-sh}" "$0" "$@"
exit "$lw_status"
