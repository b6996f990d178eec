package cli

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed exercises
var exerciseFiles embed.FS

// exercise is a question of CS188's search project.
type exercise struct {
	name, task string
	// model is what the answer is held to, or for a heuristic its problem.
	model string
	// starter is a file of exercises. Its words in capitals are replaced by the fields above, and by the pairs in more.
	starter string
	more    []string
}

func searchExercise(model, task, function, parameters string) exercise {
	return exercise{model, task, model, "search", []string{"FUNCTION", function, "PARAMETERS", parameters}}
}

// exercises are in the course's order.
var exercises = []exercise{
	searchExercise("dfs", "Write depth-first graph search.", "depthFirstSearch", "problem"),
	searchExercise("bfs", "Write breadth-first graph search.", "breadthFirstSearch", "problem"),
	searchExercise("ucs", "Write uniform-cost graph search.", "uniformCostSearch", "problem"),
	searchExercise("astar", "Write A* graph search. heuristic(state, problem) guesses the cost still to go.",
		"aStarSearch", "problem, heuristic"),
	{"corners", "Define the problem of visiting all four corners of a maze.", "corners", "corners", nil},
	{
		"corners_heuristic", "Write a heuristic for visiting all four corners.", "corners",
		"heuristic", []string{"SET", "left", "POINTS", "corners"},
	},
	{
		"food_heuristic", "Write a heuristic for eating every dot.", "food",
		"heuristic", []string{"SET", "dots", "POINTS", "food"},
	},
	{"closest_dot", "Eat every dot, by always going to one that is closest.", "closest_dot", "closest_dot", nil},
}

func exerciseNames() (names []string) {
	for _, e := range exercises {
		names = append(names, e.name)
	}
	return names
}

// findExercise takes a name, or q1 to q8. The file's name begins with that number, so it hides no built-in script.
func findExercise(wanted string) (found exercise, file string, err error) {
	for i, e := range exercises {
		number := fmt.Sprint("q", i+1)
		if strings.EqualFold(wanted, e.name) || strings.EqualFold(wanted, number) {
			return e, number + "_" + e.name, nil
		}
	}
	const format = "unknown exercise %q; choose from q1 to q%d, or %s"
	return found, "", fmt.Errorf(format, wanted, len(exercises), strings.Join(exerciseNames(), ", "))
}

// text is the starter, for a file at path.
func (e exercise) text(path string) ([]byte, error) {
	starter, err := exerciseFiles.ReadFile("exercises/" + e.starter + ".lua")
	pairs := append([]string{"TASK", e.task, "MODEL", e.model, "FILE", path}, e.more...)
	return []byte(strings.NewReplacer(pairs...).Replace(string(starter))), err
}
