# The project is in a folder of its checkout.
mkdir -p 'checkout/.git' 'checkout/My World'
mv Assets 'checkout/My World'
scene='checkout/My World/Assets/Scenes/Main.unity'

result() {
    jq -c --arg rule "$1" ".runs[0].results[] | select(.ruleId == \$rule) | $2" out/results.sarif
}

check 1 --no-assumptions --search blind
[[ $(jq -c '[.version, .runs[0].invocations[0].executionSuccessful]' out/results.sarif) == '["2.1.0",true]' ]]
[[ $(result no-halt '[.level, (.locations[0].physicalLocation | .artifactLocation.uri, .region.startLine)]') == \
    '["error","My%20World/Assets/Board.cs",30]' ]]
[[ $(result no-halt '.relatedLocations[0].physicalLocation.region.startLine') == 20 ]]
[[ $(result fields-agree '.locations[0].physicalLocation.region.startLine') == 64 ]]
jq -e '.runs[0] | .tool.driver.rules as $rules | .results | all($rules[.ruleIndex].id == .ruleId)' out/results.sarif

# A fingerprint outlives other seeds and moved lines, and tells findings apart.
first=$(result no-halt .partialFingerprints)
[[ $first != "$(result fields-agree .partialFingerprints)" ]]
cp -r out accepted
sed -i '1i // A new first line.' 'checkout/My World/Assets/Board.cs'
seeds=100..149 check 0 --no-assumptions --search blind --known accepted
[[ $(result no-halt .partialFingerprints) == "$first" ]]
[[ $(result no-halt '[.level, .locations[0].physicalLocation.region.startLine]') == '["note",31]' ]]

# With no line to give, it marks no line.
rm 'checkout/My World/Assets/Board.cs'
check 1 --no-assumptions --search blind
[[ $(result no-halt '.locations[0].physicalLocation | [.artifactLocation.uri, .region]') == \
    '["My%20World/Assets/Scenes/Main.unity",null]' ]]
