# Runs the line in a file as if it had been pasted, with wine for the program that it begins with.
$line = Get-Content -Raw -Encoding utf8 $args[0]
$ExecutionContext.InvokeCommand.CommandNotFoundAction = {
    param($name, $lookup)
    if ($name -like 'Z:\*udonsim.exe') {
        $env:PASTED_PROGRAM = $name
        $lookup.Command = $ExecutionContext.InvokeCommand.GetCommand("$PSScriptRoot/run-pasted", 'Application')
    }
}
$LASTEXITCODE = 99
Invoke-Expression $line
exit $LASTEXITCODE
